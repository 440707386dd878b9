# Only the kinetic energy that is left after the impact goes into the spring.
title: A bullet and a sprung block
question: A 10 g bullet at 300 m/s lodges in a 990 g block on a smooth floor. The block is held by a
  spring of stiffness 400 N/m. How far is the spring squashed?
restitution: stick
floor: 0
balls:
  - {name: Bullet, shape: point, icon: bullet, mass: 10 g, speed: 300 m/s}
  - name: Block
    shape: block
    mass: 990 g
    spring: 400 N/m
    after: {speed: ? = 3.00 m/s, distance: ? = 15.0 cm}
meet: {}
video:
  pause: 5 s
  captions:
    - {to: impact, text: "The bullet brings 450 J."}
    - {from: impact, text: "Only 4.5 J are left after the impact, and the spring takes those."}
