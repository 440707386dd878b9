# 트럭과 승용차는 서로를 같은 크기의 힘으로 밉니다. 속도는 승용차가 훨씬 많이 변합니다.
title: 어느 쪽이 더 큰 힘을 받을까?
question: 6000 kg인 트럭과 1500 kg인 승용차가 각각 10 m/s로 달리다가 정면충돌하여 0.10초 만에
  한 덩어리가 되었다. 충돌 후의 속도와 각 차가 받은 평균 힘을 구하시오.
restitution: stick
floor: 0
balls:
  - name: 트럭
    shape: block
    icon: lorry
    mass: 6000 kg
    velocity: 오른쪽으로 10 m/s
    after: {velocity: ? = 6.00 m/s}
  - name: 승용차
    shape: block
    icon: car
    mass: 1500 kg
    velocity: 왼쪽으로 10 m/s
meet: {}
contact: {time: 0.10 s, shape: sine, force: ? = 240 kN}
video:
  language: ko
  pause: 4 s
  captions:
    - {to: impact, text: "트럭의 질량은 승용차의 4배입니다."}
    - {from: impact, text: "두 힘의 크기는 언제나 같습니다. 속도는 승용차가 4배 많이 변합니다."}
