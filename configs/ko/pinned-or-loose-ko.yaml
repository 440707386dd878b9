# 각운동량은 두 경우 모두 보존되지만, 운동량은 회전축이 없을 때만 보존됩니다.
title: 축에 고정된 막대와 자유로운 막대
question: 5.0 m/s로 날아온 300 g인 찰흙이 질량 1.2 kg, 길이 1.0 m인 막대의 중심에서 40 cm인 곳에
  붙었다. 막대의 중심이 축에 고정되어 있을 때와 얼음 위에 놓여 있을 때의 각속도를 각각 구하시오.
restitution: stick
balls:
  - {name: 찰흙, shape: point, mass: 300 g, speed: 5.0 m/s}
  - {name: 막대, shape: rod, mass: 1.2 kg, length: 1.0 m}
meet: {offset: 40 cm}
compare:
  막대.pivot: [center, none]
  막대.after.spin: [? = 4.05 rad/s, ? = 3.47 rad/s]
  labels: [축에 고정, 자유]
video:
  language: ko
  pause: 5 s
  captions:
    - {to: impact, text: "어느 막대가 더 빨리 돌까요?"}
    - {from: impact, text: "자유로운 막대는 나아가는 질량 중심 둘레를 돕니다."}
