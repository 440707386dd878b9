# 총은 총알과 같은 크기의 운동량을 얻지만, 에너지는 아주 조금만 얻습니다.
title: 총의 반동
question: 질량 4.0 kg인 총에서 20 g인 총알이 600 m/s로 발사되었다. 총이 뒤로 밀리는 속력과
  총과 총알의 운동 에너지를 각각 구하시오.
balls:
  - name: 총
    icon: rifle
    shape: block
    mass: 4.0 kg
    after: {speed: ? = 3.00 m/s, energy: ? = 18.0 J}
  - name: 총알
    icon: bullet
    shape: block
    mass: 20 g
    after: {speed: 600 m/s, energy: ? = 3600 J}
explosions: {}
video:
  language: ko
  pause: 5 s
  captions:
    - {to: impact, text: "쏘기 전 운동량의 합은 0입니다."}
    - {from: impact, text: "운동량은 크기가 같고 방향이 반대입니다. 에너지는 총알이 거의 다 가집니다."}
