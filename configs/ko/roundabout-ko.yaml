# 직선으로 달리는 어린이도 회전 기구의 축에 대해 각운동량을 가집니다.
title: 회전 기구에 올라타기
question: 25 kg인 어린이가 접선 방향으로 4.0 m/s로 달려와 정지해 있던 회전 기구의 가장자리에
  올라탔다. 회전 기구가 질량 150 kg, 반지름 2.0 m인 원판일 때 각속도를 구하시오.
restitution: stick
balls:
  - {name: 어린이, shape: point, icon: child, mass: 25 kg, speed: 4.0 m/s}
  - name: 회전 기구
    icon: roundabout
    mass: 150 kg
    radius: 2.0 m
    pivot: center
    after: {spin: ? = 0.500 rad/s}
meet: {offset: 2.0 m}
total: {energy_lost: ? = 75.0 %}
video:
  language: ko
  pause: 5 s
  captions:
    - {to: impact, text: "축에 대해 L = mvr = 200 kg·m²/s입니다."}
    - {from: impact, text: "어린이와 회전 기구를 합하면 I = 400 kg·m²이므로 ω = 0.5 rad/s입니다."}
