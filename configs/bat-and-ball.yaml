# Turning a ball round takes the impulse to stop it, and then that to send it back.
title: Bat on ball
question: A 150 g ball arrives at 40 m/s, and is hit straight back at 50 m/s. It is on the bat for
  1.5 ms. Find the impulse and the mean force.
balls:
  - name: Ball
    icon: baseball
    mass: 150 g
    velocity: 40 m/s left
    after: 50 m/s right
push: {time: 1.5 ms, shape: sine, impulse: ? = 13.5 N s, force: ? = 9.00 kN}
video:
  pause: 4 s
  captions:
    - {to: impact, text: "The ball brings 6 kg·m/s to the left."}
    - {from: impact, text: "6 N·s stops the ball, and 7.5 N·s more sends it back."}
