# A child who runs in a straight line has angular momentum about a roundabout's axle.
title: Jumping on a roundabout
question: A 25 kg child runs at 4.0 m/s along a tangent, and jumps on the rim of a roundabout at
  rest. It is a 150 kg disc of radius 2.0 m. How fast does it then turn?
restitution: stick
balls:
  - {name: Child, shape: point, icon: child, mass: 25 kg, speed: 4.0 m/s}
  - name: Roundabout
    icon: roundabout
    mass: 150 kg
    radius: 2.0 m
    pivot: center
    after: {spin: ? = 0.500 rad/s}
meet: {offset: 2.0 m}
total: {energy_lost: ? = 75.0 %}
video:
  pause: 5 s
  captions:
    - {to: impact, text: "About the axle, L = mvr = 200 kg·m²/s."}
    - {from: impact, text: "Child and roundabout together have I = 400 kg·m², so ω = 0.5 rad/s."}
