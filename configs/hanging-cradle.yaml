# Newton's cradle on its strings: the last ball swings out as far as the first came in.
title: Newton's cradle on strings
question: Five equal steel balls hang in a row on 20 cm strings. The first is let go at 30°. How fast
  does the last one leave, and how far does it swing?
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
  speed: 0.25
  sound: true
  captions:
    - {to: 0.7 s, text: "One ball comes in, and one goes out as fast."}
    - {from: 0.7 s, text: "Each hit keeps momentum and energy, so equal balls swap speeds."}
