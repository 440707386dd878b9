# 자석을 단 수레는 탄성 충돌을 합니다. 운동량과 운동 에너지가 모두 보존됩니다.
title: 자석을 단 수레
question: 0.60 m/s로 달리던 500 g인 수레가 정지해 있던 1500 g인 수레의 자석에 밀려 튕겨 나왔다.
  운동 에너지가 보존될 때 충돌 후 두 수레의 속도를 구하시오.
restitution: elastic
floor: 0
balls:
  - {name: A, shape: cart, mass: 500 g, speed: 0.60 m/s, after: {velocity: ? = -0.300 m/s}}
  - {name: B, shape: cart, mass: 1500 g, after: {velocity: ? = 0.300 m/s}}
meet: {}
video:
  language: ko
  pause: 5 s
  graphs: [momentum]
  captions:
    - {to: impact, text: "B의 질량은 A의 3배입니다."}
    - {from: impact, text: "다가온 속력 그대로 멀어집니다. 운동량과 운동 에너지가 모두 보존됩니다."}
