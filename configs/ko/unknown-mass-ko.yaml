# 운동량 보존으로 질량 구하기: 연결되기 전과 후의 속력에서 화차의 질량을 알아냅니다.
title: 화차의 질량 구하기
question: 질량 20 t인 화차가 3.0 m/s로 굴러가 정지해 있던 짐 실은 화차와 연결된 뒤 1.2 m/s로
  함께 움직였다. 짐 실은 화차의 질량을 구하시오.
restitution: stick
floor: 0
balls:
  - {name: 빈 화차, shape: cart, icon: wagon, mass: 20 t, speed: 3.0 m/s, after: 1.2 m/s}
  - {name: 짐 실은 화차, shape: cart, icon: wagon, mass: ? = 30.0 t}
meet: {}
total: {energy_lost: ? = 60.0 %}
video:
  language: ko
  pause: 5 s
  captions:
    - {to: impact, text: "빈 화차의 운동량은 60,000 kg·m/s입니다."}
    - {from: impact, text: "1.2 m/s로 움직이므로 전체는 50 t, 짐 실은 화차는 30 t입니다."}
