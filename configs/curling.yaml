# Equal stones part at a right angle, and each slides as far as its share of the energy lasts.
title: Curling
question: A curling stone at 1.0 m/s hits an equal one at rest elastically, and sends it off at 30°.
  The coefficient of friction is 0.020. How far does each slide? Take g as 9.8 m/s².
gravity: 9.8
table: {friction: 0.020}
restitution: elastic
balls:
  - name: Red
    icon: curling_stone
    color: red
    mass: 20 kg
    speed: 1.0 m/s
    after: {distance: ? = 0.638 m}
  - name: Yellow
    icon: curling_stone
    color: yellow
    mass: 20 kg
    after: {distance: ? = 1.91 m}
meet: {normal: 30°}
video:
  pause: 5 s
  captions:
    - {to: impact, text: "Red arrives at 1.0 m/s."}
    - {from: impact, text: "Yellow takes three quarters of the energy, and slides three times as far as Red."}
