# Predict, then reveal: the clip holds on a question before the carts meet.
title: What happens next?
question: A 1 kg cart at 2 m/s hits a 3 kg cart at rest, elastically. What does the light cart do?
restitution: elastic
floor: 0
balls:
  - {name: Light, shape: cart, mass: 1 kg, speed: 2 m/s, after: {velocity: ? = -1.00 m/s}}
  - {name: Heavy, shape: cart, mass: 3 kg, after: {velocity: ? = 1.00 m/s}}
meet: {}
video:
  pause: 4 s
  quiz:
    choices:
      - It stops
      - It goes on at 0.5 m/s
      - It comes back at 1 m/s
      - It comes back at 2 m/s
    answer: C
    think: 8 s
  captions:
    - {to: impact, text: "Watch the light cart."}
    - {from: impact, text: "They part at 2 m/s, as fast as they met."}
