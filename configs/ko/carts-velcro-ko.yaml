# 벨크로로 달라붙는 두 수레의 운동량은 보존되지만 운동 에너지는 대부분 사라집니다.
title: 벨크로를 붙인 수레
question: 0.60 m/s로 달리던 500 g인 수레가 정지해 있던 1500 g인 수레에 달라붙었다. 충돌 후의
  속력을 구하고, 운동 에너지의 몇 %가 손실되었는지 구하시오.
restitution: stick
floor: 0
balls:
  - {name: A, shape: cart, mass: 500 g, speed: 0.60 m/s, after: {speed: ? = 0.150 m/s}}
  - {name: B, shape: cart, mass: 1500 g}
meet: {}
total: {energy_lost: ? = 75.0 %}
video:
  language: ko
  pause: 5 s
  graphs: [momentum]
  captions:
    - {to: impact, text: "A의 운동량은 0.30 kg·m/s입니다."}
    - {from: impact, text: "4배가 된 질량이 그 운동량을 나누어 가져 속력은 4분의 1이 됩니다."}
