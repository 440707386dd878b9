# 정지해 있다가 터진 조각들의 운동량은 벡터로 더하면 0입니다.
title: 세 조각으로 터지는 물체
question: 정지해 있던 3.5 kg인 물체가 세 조각으로 터졌다. 1.0 kg인 조각은 동쪽으로 12 m/s,
  2.0 kg인 조각은 북쪽으로 8.0 m/s로 날아갔다. 나머지 조각의 속도와 방출된 에너지를 구하시오.
balls:
  - {name: A, mass: 1.0 kg, after: 동쪽으로 12 m/s}
  - {name: B, mass: 2.0 kg, after: 북쪽으로 8.0 m/s}
  - name: C
    mass: 3.5 kg − A.mass − B.mass
    after: {speed: ? = 40.0 m/s, angle: ? = 서쪽에서 남쪽으로 53.1°}
explosions: {energy: ? = 536 J}
video:
  language: ko
  pause: 5 s
  captions:
    - {to: impact, text: "정지해 있으므로 운동량의 합은 0입니다."}
    - {from: impact, text: "C의 20 kg·m/s가 A의 동쪽 12와 B의 북쪽 16을 상쇄합니다."}
