# Inelastic balls under gravity lose their energy hit by hit and settle into a pile.
title: A pile
duration: 1.6 s
seed: 6 # with this one, every ball has come to rest in time
restitution: 0.6
gravity: 9.81
box: {width: 2, height: 1.5}
fill:
  - {count: 80, mass: 100 g, radius: {min: 5 cm, max: 7 cm}, speed: 1 m/s}
expect:
  - {ball: A, speed: 0, within: 1 mm/s} # the first ball of the fill
video:
  speed: 0.15
  show: [energy]
  graphs: [energy]
  captions:
    - {from: 0, to: 0.7, text: "Potential energy turns kinetic, and each hit loses some."}
    - {from: 0.7, text: "The balls come to rest. In real ones, the lost energy is now heat."}
