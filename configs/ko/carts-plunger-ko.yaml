# 용수철 막대가 펴지면 정지해 있던 두 수레가 크기가 같고 방향이 반대인 운동량을 얻습니다.
title: 용수철로 밀어내는 수레
question: 정지해 있던 두 수레 사이에서 압축된 용수철이 펴져 500 g인 수레가 0.90 m/s로 움직였다.
  1500 g인 수레의 속력과 용수철에 저장되어 있던 에너지를 구하시오.
floor: 0
balls:
  - {name: A, shape: cart, mass: 500 g, after: 왼쪽으로 0.90 m/s}
  - {name: B, shape: cart, mass: 1500 g, after: {speed: ? = 0.300 m/s}}
explosions: {energy: ? = 0.270 J}
video:
  language: ko
  pause: 5 s
  graphs: [momentum]
  captions:
    - {to: impact, text: "정지해 있으므로 운동량의 합은 0입니다."}
    - {from: impact, text: "합은 여전히 0입니다. 질량이 3배이면 속력은 3분의 1입니다."}
