# Carts with magnets collide elastically: momentum and kinetic energy are both kept.
title: Carts with magnets
question: A 500 g cart at 0.60 m/s is repelled by the magnets of a 1500 g cart at rest. No kinetic
  energy is lost. Find both velocities afterwards.
restitution: elastic
floor: 0
balls:
  - {name: A, shape: cart, mass: 500 g, speed: 0.60 m/s, after: {velocity: ? = -0.300 m/s}}
  - {name: B, shape: cart, mass: 1500 g, after: {velocity: ? = 0.300 m/s}}
meet: {}
video:
  pause: 5 s
  graphs: [momentum]
  captions:
    - {to: impact, text: "B has three times the mass of A."}
    - {from: impact, text: "They part as fast as they met, and keep both momentum and kinetic energy."}
