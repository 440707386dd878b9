# 탄성 충돌에서는 산란각 하나만 알면 나머지가 모두 정해집니다.
title: 알파 입자의 산란
question: 1.50 × 10⁷ m/s로 날아온 알파 입자(4 u)가 정지해 있던 산소 원자핵(16 u)과 탄성 충돌하여
  90° 꺾였다. 충돌 후 알파 입자의 속력과 산소 원자핵의 속도를 구하시오.
restitution: elastic
balls:
  - name: α
    icon: nucleus
    mass: 4 u
    radius: 1.9 fm
    speed: 1.50e7 m/s
    after: {angle: 90°, speed: ? = 1.16e7 m/s}
  - name: O
    icon: nucleus
    mass: 16 u
    radius: 3.0 fm
    after: {speed: ? = 4.74e6 m/s, angle: ? = -37.8°}
meet: {}
video:
  language: ko
  pause: 5 s
  captions:
    - {to: impact, text: "운동량은 모두 오른쪽을 향합니다."}
    - {from: impact, text: "원자핵이 오른쪽 운동량을 모두 받고, 알파 입자의 위쪽 운동량을 상쇄합니다."}
