# 길이의 3분의 2 지점에 맞으면 회전축이 충격을 받지 않아 운동량도 보존됩니다.
title: 방망이의 타격 중심
question: 질량 900 g, 길이 90 cm인 균일한 방망이의 한끝이 축에 고정되어 있다. 150 g인 공이 30 m/s로
  부딪칠 때(반발 계수 0.5) 방망이의 각속도를 구하고, 축이 충격을 받지 않는 경우를 고르시오.
restitution: 0.5
balls:
  - {name: 공, shape: point, icon: baseball, mass: 150 g, speed: 30 m/s}
  - {name: 방망이, shape: rod, icon: bat, mass: 900 g, length: 90 cm, pivot: end}
duration: 0.08 s
meet: {at: 0.025 s}
compare:
  meet.offset: [30 cm, 60 cm, 85 cm]
  방망이.after.spin: [? = 7.89 rad/s, ? = 13.6 rad/s, ? = 16.3 rad/s]
  labels: [30 cm, 60 cm, 85 cm]
video:
  language: ko
  pause: 6 s
  show: [labels, velocity, grid, answers]
  captions:
    - {to: impact, text: "어디에 맞아야 손이 울리지 않을까요?"}
    - {from: impact, text: "길이의 3분의 2인 60 cm에 맞으면 축이 충격을 받지 않습니다."}
