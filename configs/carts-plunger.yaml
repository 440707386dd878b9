# A plunger gives two carts at rest equal and opposite momenta.
title: Carts with a plunger
question: A plunger pushes apart two carts at rest. The 500 g cart leaves at 0.90 m/s. How fast does
  the 1500 g cart leave, and how much energy did the plunger hold?
floor: 0
balls:
  - {name: A, shape: cart, mass: 500 g, after: 0.90 m/s left}
  - {name: B, shape: cart, mass: 1500 g, after: {speed: ? = 0.300 m/s}}
explosions: {energy: ? = 0.270 J}
video:
  pause: 5 s
  graphs: [momentum]
  captions:
    - {to: impact, text: "At rest, the total momentum is zero."}
    - {from: impact, text: "It is still zero: three times the mass moves at a third of the speed."}
