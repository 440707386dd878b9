# Two stages find a bullet's speed: momentum through the impact, and energy after it.
title: The ballistic pendulum
question: A 10 g bullet lodges in a 2.49 kg block that hangs on a 1.0 m string. The block swings up
  by 10 cm. How fast was the bullet? Take g as 9.8 m/s².
gravity: 9.8
restitution: stick
balls:
  - {name: Bullet, shape: point, icon: bullet, mass: 10 g, speed: ? = 350 m/s}
  - {name: Block, shape: block, mass: 2.49 kg, string: 1.0 m, after: {rise: 10 cm}}
meet: {}
total: {energy_lost: ? = 99.6 %}
video:
  pause: 5 s
  captions:
    - {to: impact, text: "The block will rise 10 cm. How fast is the bullet?"}
    - {from: impact, text: "A 10 cm rise takes 1.4 m/s. The bullet, with 1/250 of the mass, was 250 times as fast."}
