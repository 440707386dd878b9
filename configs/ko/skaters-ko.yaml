# 운동량의 합이 0이어도 각운동량은 있어서, 두 사람이 손을 잡으면 빙글빙글 돕니다.
title: 손을 맞잡는 두 스케이터
question: 60 kg인 두 스케이터가 1.6 m 떨어진 평행선을 따라 서로 반대 방향으로 2.0 m/s로
  미끄러지다가 스쳐 지나는 순간 손을 맞잡았다. 두 사람이 도는 각속도를 구하시오.
restitution: stick
balls:
  - name: A
    shape: point
    icon: skater
    mass: 60 kg
    velocity: 오른쪽으로 2.0 m/s
    after: {spin: ? = 2.50 rad/s}
  - {name: B, shape: point, icon: skater, mass: 60 kg, velocity: 왼쪽으로 2.0 m/s}
meet: {offset: 1.6 m}
video:
  language: ko
  pause: 5 s
  captions:
    - {to: impact, text: "두 사람의 운동량의 합은 0입니다."}
    - {from: impact, text: "질량 중심은 정지해 있고, 두 사람은 그 둘레를 그대로 2 m/s로 돕니다."}
