# A lorry and a car push each other equally hard. The car's velocity changes far more.
title: Which is hit harder?
question: A 6000 kg lorry and a 1500 kg car meet head-on, each at 10 m/s, and lock together in
  0.10 s. Find their velocity afterwards, and the mean force on each.
restitution: stick
floor: 0
balls:
  - name: Lorry
    shape: block
    icon: lorry
    mass: 6000 kg
    velocity: 10 m/s right
    after: {velocity: ? = 6.00 m/s}
  - name: Car
    shape: block
    icon: car
    mass: 1500 kg
    velocity: 10 m/s left
meet: {}
contact: {time: 0.10 s, shape: sine, force: ? = 240 kN}
video:
  pause: 4 s
  captions:
    - {to: impact, text: "The lorry has four times the mass."}
    - {from: impact, text: "The forces are always equal. The car's velocity changes four times as much."}
