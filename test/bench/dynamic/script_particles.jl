# Stresses a script with no functions or field types: particles on springs, stepped at top level.

mutable struct Point
    x
    y
end

mutable struct Particle
    position
    velocity
    mass
end

count = 200
stiffness = 4.0
step = 0.002
particles = [Particle(Point(1.0 * i, (i % 7) / 7), Point(0.0, 0.0), 1 + i % 3) for i in 1:count]
springs = [(i, i % count + 1) for i in 1:count]

for turn in 1:8000
    for (a, b) in springs
        dx = particles[b].position.x - particles[a].position.x
        dy = particles[b].position.y - particles[a].position.y
        particles[a].velocity.x += stiffness * dx * step / particles[a].mass
        particles[a].velocity.y += stiffness * dy * step / particles[a].mass
        particles[b].velocity.x -= stiffness * dx * step / particles[b].mass
        particles[b].velocity.y -= stiffness * dy * step / particles[b].mass
    end
    for particle in particles
        particle.position.x += particle.velocity.x * step
        particle.position.y += particle.velocity.y * step
    end
end

energy = 0
for particle in particles
    global energy += particle.mass * (particle.velocity.x^2 + particle.velocity.y^2) / 2
end
println("kinetic energy: ", round(energy; digits=2))
