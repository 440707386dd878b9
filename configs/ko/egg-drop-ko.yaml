# 단단한 바닥이든 푹신한 바닥이든 충격량은 같습니다. 오래 걸려 멈추면 힘이 작아집니다.
title: 달걀 떨어뜨리기
question: 60 g인 달걀이 1.25 m 높이에서 떨어져 단단한 바닥에서는 10 ms, 방석에서는 50 ms 만에
  멈췄다. 각각의 충격량과 평균 알짜힘을 구하시오. (단, 중력 가속도는 10 m/s²이다.)
gravity: 10
floor: 0
restitution: 0
balls:
  - {name: 달걀, icon: egg, mass: 60 g, drop: 1.25 m}
contact: {shape: sine, impulse: ? = 0.300 N s}
compare:
  contact.time: [10 ms, 50 ms]
  contact.force: [? = 30.0 N, ? = 6.00 N]
  labels: [단단한 바닥, 방석]
video:
  language: ko
  pause: 4 s
  captions:
    - {to: impact, text: "두 달걀 모두 5 m/s로 닿습니다."}
    - {from: impact, text: "넓이는 같습니다. 시간이 5배이면 힘은 5분의 1입니다."}
