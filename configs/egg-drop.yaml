# A hard and a soft landing take the same impulse. The longer stop takes less force.
title: The egg drop
question: A 60 g egg falls 1.25 m. A hard floor stops it in 10 ms, and a cushion in 50 ms. Find the
  impulse and the mean net force in each case. Take g as 10 m/s².
gravity: 10
floor: 0
restitution: 0
balls:
  - {name: Egg, icon: egg, mass: 60 g, drop: 1.25 m}
contact: {shape: sine, impulse: ? = 0.300 N s}
compare:
  contact.time: [10 ms, 50 ms]
  contact.force: [? = 30.0 N, ? = 6.00 N]
  labels: [Hard floor, Cushion]
video:
  pause: 4 s
  captions:
    - {to: impact, text: "Both eggs land at 5 m/s."}
    - {from: impact, text: "The areas are equal. Five times as long takes a fifth of the force."}
