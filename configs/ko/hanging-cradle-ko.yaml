# 실에 매단 뉴턴의 진자: 마지막 공은 첫 공을 놓은 각도만큼 올라갑니다.
title: 뉴턴의 진자
question: 똑같은 쇠구슬 다섯 개가 길이 20 cm인 실에 나란히 매달려 있다. 첫 구슬을 30° 들었다가
  놓을 때 마지막 구슬이 튀어 나가는 속력과 올라가는 각도를 구하시오.
duration: 1.8 s
restitution: elastic
balls:
  - {name: A, mass: 250 g, radius: 2 cm, string: {from: [0, 0], length: 20 cm, angle: 30°}}
  - {name: B, mass: 250 g, radius: 2 cm, string: {from: [4 cm, 0], length: 20 cm}}
  - {name: C, mass: 250 g, radius: 2 cm, string: {from: [8 cm, 0], length: 20 cm}}
  - {name: D, mass: 250 g, radius: 2 cm, string: {from: [12 cm, 0], length: 20 cm}}
  - {name: E, mass: 250 g, radius: 2 cm, string: {from: [16 cm, 0], length: 20 cm},
     after: {speed: ? = 0.725 m/s, swing: ? = 30.0°}}
video:
  language: ko
  speed: 0.25
  sound: true
  captions:
    - {to: 0.7 s, text: "하나가 들어오면 하나가 나갑니다."}
    - {from: 0.7 s, text: "충돌할 때마다 운동량과 에너지가 모두 보존되기 때문입니다."}
