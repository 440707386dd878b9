# An airbag cannot lessen a driver's change of momentum. It spreads it over more time.
title: Why cars have airbags
question: An 80 kg driver moves at 15 m/s as the car crashes. The dashboard would stop them in 8 ms,
  and an airbag does so in 40 ms. Find the mean force in each case.
balls:
  - {name: Driver, icon: person, shape: block, mass: 80 kg, speed: 15 m/s, after: rest}
push: {shape: triangle, impulse: ? = 1200 N s, at: 0.1 s}
duration: 0.2 s
compare:
  push.time: [8 ms, 40 ms]
  push.force: [? = 150 kN, ? = 30.0 kN]
  labels: [Dashboard, Airbag]
video:
  pause: 4 s
  captions:
    - {to: impact, text: "Either way, the driver must stop."}
    - {from: impact, text: "The airbag takes five times as long, with a fifth of the force."}
