# Momentum weighs a wagon: its mass follows from the speeds before and after coupling.
title: Weighing a wagon
question: A 20 t wagon rolls at 3.0 m/s into a loaded wagon at rest. They couple, and move on at
  1.2 m/s. What is the mass of the loaded wagon?
restitution: stick
floor: 0
balls:
  - {name: Empty, shape: cart, icon: wagon, mass: 20 t, speed: 3.0 m/s, after: 1.2 m/s}
  - {name: Loaded, shape: cart, icon: wagon, mass: ? = 30.0 t}
meet: {}
total: {energy_lost: ? = 60.0 %}
video:
  pause: 5 s
  captions:
    - {to: impact, text: "The empty wagon brings 60,000 kg·m/s."}
    - {from: impact, text: "At 1.2 m/s that momentum takes 50 t in all, so the loaded wagon is 30 t."}
