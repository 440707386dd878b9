# Angular momentum is kept in both. Linear momentum is kept only without the pivot.
title: A pinned rod and a loose one
question: 300 g of putty at 5.0 m/s sticks to a 1.2 kg rod, 1.0 m long, 40 cm from its middle. How
  fast does the rod turn if it is pinned at its middle, and if it lies loose on ice?
restitution: stick
balls:
  - {name: Putty, shape: point, mass: 300 g, speed: 5.0 m/s}
  - {name: Rod, shape: rod, mass: 1.2 kg, length: 1.0 m}
meet: {offset: 40 cm}
compare:
  Rod.pivot: [center, none]
  Rod.after.spin: [? = 4.05 rad/s, ? = 3.47 rad/s]
  labels: [Pinned, Loose]
video:
  pause: 5 s
  captions:
    - {to: impact, text: "Which rod will turn faster?"}
    - {from: impact, text: "The loose rod turns about a centre of mass that moves on."}
