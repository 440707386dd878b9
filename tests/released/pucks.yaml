title: Two pucks
duration: 2 s
restitution: 0.6
box: {width: 5, height: 3}
balls:
  - {name: Red, mass: 300 g, radius: 0.3, position: [1, 1.4], velocity: [2.5, 0]}
  - {name: Blue, mass: 200 g, radius: 0.25, position: [3, 1.6]}
video: {size: 320x180, fps: 4}
