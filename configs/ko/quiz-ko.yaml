# 먼저 예상하고 확인하기: 두 수레가 부딪치기 전에 영상이 멈추고 문제를 냅니다.
title: 다음에 일어날 일은?
question: 2 m/s로 달리던 1 kg인 수레가 정지해 있던 3 kg인 수레와 탄성 충돌한다. 가벼운 수레는 어떻게 될까?
restitution: elastic
floor: 0
balls:
  - {name: 가벼운 수레, shape: cart, mass: 1 kg, speed: 2 m/s, after: {velocity: ? = -1.00 m/s}}
  - {name: 무거운 수레, shape: cart, mass: 3 kg, after: {velocity: ? = 1.00 m/s}}
meet: {}
video:
  language: ko
  pause: 4 s
  quiz:
    choices:
      - 멈춘다
      - 0.5 m/s로 계속 나아간다
      - 1 m/s로 되돌아온다
      - 2 m/s로 되돌아온다
    answer: C
    think: 8 s
  captions:
    - {to: impact, text: "가벼운 수레를 잘 보세요."}
    - {from: impact, text: "다가온 속력 2 m/s 그대로 멀어집니다."}
