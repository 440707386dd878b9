# 충돌하고 남은 운동 에너지만 용수철에 저장됩니다.
title: 용수철에 연결된 나무토막과 총알
question: 300 m/s로 날아온 10 g인 총알이 마찰이 없는 바닥 위의 990 g인 나무토막에 박혔다. 나무토막에
  연결된 용수철의 용수철 상수가 400 N/m일 때 용수철이 최대로 압축된 길이를 구하시오.
restitution: stick
floor: 0
balls:
  - {name: 총알, shape: point, icon: bullet, mass: 10 g, speed: 300 m/s}
  - name: 나무토막
    shape: block
    mass: 990 g
    spring: 400 N/m
    after: {speed: ? = 3.00 m/s, distance: ? = 15.0 cm}
meet: {}
video:
  language: ko
  pause: 5 s
  captions:
    - {to: impact, text: "총알의 운동 에너지는 450 J입니다."}
    - {from: impact, text: "충돌 후에는 4.5 J만 남고, 이것이 용수철에 저장됩니다."}
