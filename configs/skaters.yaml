# Two skaters with no total momentum still have angular momentum, and circle when they link.
title: Skaters link hands
question: Two 60 kg skaters glide opposite ways at 2.0 m/s, on lines 1.6 m apart, and link hands as
  they pass. How fast do they turn?
restitution: stick
balls:
  - name: A
    shape: point
    icon: skater
    mass: 60 kg
    velocity: 2.0 m/s right
    after: {spin: ? = 2.50 rad/s}
  - {name: B, shape: point, icon: skater, mass: 60 kg, velocity: 2.0 m/s left}
meet: {offset: 1.6 m}
video:
  pause: 5 s
  captions:
    - {to: impact, text: "Their momenta add up to zero."}
    - {from: impact, text: "The centre of mass stays still, and each circles it at the same 2 m/s."}
