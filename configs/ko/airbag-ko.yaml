# 에어백은 운동량의 변화량을 줄이지 못합니다. 멈추는 시간을 늘려 힘을 줄입니다.
title: 에어백이 필요한 까닭
question: 자동차가 충돌할 때 80 kg인 운전자가 15 m/s로 움직이고 있었다. 계기판에 부딪치면 8 ms,
  에어백에 부딪치면 40 ms 만에 멈춘다. 각각의 평균 힘을 구하시오.
balls:
  - {name: 운전자, icon: person, shape: block, mass: 80 kg, speed: 15 m/s, after: 정지}
push: {shape: triangle, impulse: ? = 1200 N s, at: 0.1 s}
duration: 0.2 s
compare:
  push.time: [8 ms, 40 ms]
  push.force: [? = 150 kN, ? = 30.0 kN]
  labels: [계기판, 에어백]
video:
  language: ko
  pause: 4 s
  captions:
    - {to: impact, text: "어느 쪽이든 운전자는 멈춥니다."}
    - {from: impact, text: "에어백은 시간을 5배로 늘려 힘을 5분의 1로 줄입니다."}
