# 미끄러진 자국의 길이와 방향에서 두 차의 충돌 전 속력을 알아냅니다.
title: 교차로의 타이어 자국
question: 동쪽으로 달리던 1200 kg인 승용차와 북쪽으로 달리던 1800 kg인 트럭이 한 덩어리가 되어
  동쪽에서 북쪽으로 37° 방향으로 7.0 m 미끄러졌다. 마찰 계수가 0.70일 때 50 km/h를 넘은 차는?
gravity: 9.8
table: {friction: 0.70}
restitution: stick
balls:
  - name: 승용차
    icon: car
    mass: 1200 kg
    speed: ? = 70.4 km/h
    angle: 동쪽
    after: {distance: 7.0 m, angle: 동쪽에서 북쪽으로 37°}
  - name: 트럭
    icon: lorry
    mass: 1800 kg
    speed: ? = 35.4 km/h
    angle: 북쪽
meet: {}
video:
  language: ko
  pause: 5 s
  captions:
    - {to: impact, text: "자국은 7 m. 50 km/h를 넘은 차는?"}
    - {from: impact, text: "자국의 길이로 운동량을 구합니다. 그 동쪽 성분은 모두 승용차의 것입니다."}
