# 질량이 같은 두 스톤은 직각으로 갈라지고, 나누어 가진 에너지만큼 미끄러집니다.
title: 컬링
question: 1.0 m/s로 미끄러지던 스톤이 정지해 있던 같은 스톤과 탄성 충돌하여 30° 방향으로 밀어냈다.
  마찰 계수가 0.020일 때 두 스톤이 미끄러지는 거리를 구하시오. (단, 중력 가속도는 9.8 m/s²이다.)
gravity: 9.8
table: {friction: 0.020}
restitution: elastic
balls:
  - name: 빨강
    icon: curling_stone
    color: red
    mass: 20 kg
    speed: 1.0 m/s
    after: {distance: ? = 0.638 m}
  - name: 노랑
    icon: curling_stone
    color: yellow
    mass: 20 kg
    after: {distance: ? = 1.91 m}
meet: {normal: 30°}
video:
  language: ko
  pause: 5 s
  captions:
    - {to: impact, text: "빨강이 1.0 m/s로 부딪칩니다."}
    - {from: impact, text: "노랑이 에너지의 4분의 3을 받아 빨강보다 3배 멀리 미끄러집니다."}
