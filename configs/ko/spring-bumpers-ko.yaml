# 용수철 범퍼는 운동 에너지를 저장했다가 모두 돌려줍니다. 그동안 운동량의 합은 그대로입니다.
title: 용수철 범퍼
question: 0.60 m/s로 달리던 500 g인 수레가 정지해 있던 1.0 kg인 수레와 충돌하였다. 범퍼의 용수철
  상수가 300 N/m일 때 범퍼가 최대로 압축된 길이와 충돌 후 두 수레의 속도를 구하시오.
restitution: elastic
floor: 0
balls:
  - {name: A, shape: cart, mass: 500 g, speed: 0.60 m/s, after: {velocity: ? = -0.200 m/s}}
  - {name: B, shape: cart, mass: 1.0 kg, after: {velocity: ? = 0.400 m/s}}
duration: 1.2 s
meet: {at: 0.4 s}
contact: {stiffness: 300 N/m, distance: ? = 2.00 cm}
video:
  language: ko
  pause: 4 s
  captions:
    - {to: impact, text: "A의 운동 에너지는 0.09 J입니다."}
    - {from: impact, text: "두 수레의 속도가 같을 때 용수철에 0.06 J이 저장되었다가 모두 돌아옵니다."}
