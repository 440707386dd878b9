# 두 단계로 총알의 속력을 구합니다. 충돌할 때는 운동량 보존, 충돌 후에는 에너지 보존을 씁니다.
title: 탄동 진자
question: 10 g인 총알이 길이 1.0 m인 줄에 매달린 2.49 kg인 나무토막에 박혀 나무토막이 10 cm
  올라갔다. 총알의 속력을 구하시오. (단, 중력 가속도는 9.8 m/s²이다.)
gravity: 9.8
restitution: stick
balls:
  - {name: 총알, shape: point, icon: bullet, mass: 10 g, speed: ? = 350 m/s}
  - {name: 나무토막, shape: block, mass: 2.49 kg, string: 1.0 m, after: {rise: 10 cm}}
meet: {}
total: {energy_lost: ? = 99.6 %}
video:
  language: ko
  pause: 5 s
  captions:
    - {to: impact, text: "10 cm 올라간다면 총알의 속력은?"}
    - {from: impact, text: "10 cm 오르려면 1.4 m/s가 필요합니다. 총알은 그보다 250배 빨랐습니다."}
