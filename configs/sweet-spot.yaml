# Hit two thirds of the way along, a bat gives its pivot no jolt, so momentum is kept too.
title: A bat's sweet spot
question: A bat is a uniform 900 g rod, 90 cm long, pivoted at its handle. A 150 g ball hits it at
  30 m/s, with e = 0.5. How fast does the bat turn, and at which hit does the pivot feel nothing?
restitution: 0.5
balls:
  - {name: Ball, shape: point, icon: baseball, mass: 150 g, speed: 30 m/s}
  - {name: Bat, shape: rod, icon: bat, mass: 900 g, length: 90 cm, pivot: end}
duration: 0.08 s
meet: {at: 0.025 s}
compare:
  meet.offset: [30 cm, 60 cm, 85 cm]
  Bat.after.spin: [? = 7.89 rad/s, ? = 13.6 rad/s, ? = 16.3 rad/s]
  labels: [At 30 cm, At 60 cm, At 85 cm]
video:
  pause: 6 s
  show: [labels, velocity, grid, answers]
  captions:
    - {to: impact, text: "Which hit will not sting the hands?"}
    - {from: impact, text: "At 60 cm, two thirds of the way along, the pivot feels nothing."}
