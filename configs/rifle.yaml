# A rifle gets as much momentum as its bullet, and very little of the energy.
title: A rifle kicks
question: A 4.0 kg rifle fires a 20 g bullet at 600 m/s. How fast does the rifle recoil, and what
  kinetic energy does each have?
balls:
  - name: Rifle
    icon: rifle
    shape: block
    mass: 4.0 kg
    after: {speed: ? = 3.00 m/s, energy: ? = 18.0 J}
  - name: Bullet
    icon: bullet
    shape: block
    mass: 20 g
    after: {speed: 600 m/s, energy: ? = 3600 J}
explosions: {}
video:
  pause: 5 s
  captions:
    - {to: impact, text: "Before the shot, the total momentum is zero."}
    - {from: impact, text: "The momenta are equal and opposite. The bullet takes nearly all the energy."}
