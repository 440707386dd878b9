# Carts that stick with Velcro keep their momentum, and lose most of their kinetic energy.
title: Carts with Velcro
question: A 500 g cart at 0.60 m/s sticks to a 1500 g cart at rest. How fast do they move on, and
  what share of the kinetic energy is lost?
restitution: stick
floor: 0
balls:
  - {name: A, shape: cart, mass: 500 g, speed: 0.60 m/s, after: {speed: ? = 0.150 m/s}}
  - {name: B, shape: cart, mass: 1500 g}
meet: {}
total: {energy_lost: ? = 75.0 %}
video:
  pause: 5 s
  graphs: [momentum]
  captions:
    - {to: impact, text: "A brings 0.30 kg·m/s of momentum."}
    - {from: impact, text: "Four times the mass shares that momentum, at a quarter of the speed."}
