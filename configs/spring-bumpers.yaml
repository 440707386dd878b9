# A spring bumper stores kinetic energy and gives it all back, while momentum never changes.
title: Spring bumpers
question: A 500 g cart at 0.60 m/s runs into a 1.0 kg cart at rest. Their bumper has a stiffness of
  300 N/m. How far is it squashed, and what are their velocities afterwards?
restitution: elastic
floor: 0
balls:
  - {name: A, shape: cart, mass: 500 g, speed: 0.60 m/s, after: {velocity: ? = -0.200 m/s}}
  - {name: B, shape: cart, mass: 1.0 kg, after: {velocity: ? = 0.400 m/s}}
duration: 1.2 s
meet: {at: 0.4 s}
contact: {stiffness: 300 N/m, distance: ? = 2.00 cm}
video:
  pause: 4 s
  captions:
    - {to: impact, text: "A brings 0.09 J of kinetic energy."}
    - {from: impact, text: "The spring holds 0.06 J when the carts move together, then gives it all back."}
