# 공을 되받아치려면 공을 멈추는 충격량에 되돌려 보내는 충격량까지 필요합니다.
title: 방망이로 공 치기
question: 40 m/s로 날아온 150 g인 공을 방망이로 쳐서 반대 방향으로 50 m/s로 날려 보냈다. 공이
  방망이에 닿아 있던 시간이 1.5 ms일 때 충격량과 평균 힘을 구하시오.
balls:
  - name: 공
    icon: baseball
    mass: 150 g
    velocity: 왼쪽으로 40 m/s
    after: 오른쪽으로 50 m/s
push: {time: 1.5 ms, shape: sine, impulse: ? = 13.5 N s, force: ? = 9.00 kN}
video:
  language: ko
  pause: 4 s
  captions:
    - {to: impact, text: "공의 운동량은 왼쪽으로 6 kg·m/s입니다."}
    - {from: impact, text: "6 N·s로 공을 멈추고, 7.5 N·s를 더해 되돌려 보냅니다."}
