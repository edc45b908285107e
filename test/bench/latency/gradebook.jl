# Ranks a class from its marks, with weights, dropped scores and a histogram.
const MARKS = """
Imani: 88 92 79 95 | 91
Björn: 61 - 70 58 | 66
Chidi: 97 99 94 90 | 98
Dolores: 75 71 - - | 80
Eun-ji: 84 86 88 90 | 73
Farid: 45 62 51 70 | 59
"""

struct Student
    name::String
    homework::Vector{Union{Int,Missing}}
    exam::Int
end

function Student(line::AbstractString)
    name, rest = split(line, ':')
    homework, exam = strip.(split(rest, '|'))
    return Student(name, [mark == "-" ? missing : parse(Int, mark) for mark in split(homework)], parse(Int, exam))
end

mean(values) = sum(values) / length(values)
score(student::Student) = 0.6 * mean(sort(coalesce.(student.homework, 0))[2:end]) + 0.4 * student.exam
letter(points) = "FDCBA"[searchsortedlast([0, 60, 70, 80, 90], points)]

students = Student.(split(chomp(MARKS), '\n'))
scores = score.(students)
width = maximum(textwidth(student.name) for student in students)
for (rank, i) in enumerate(sortperm(scores; rev=true))
    skipped = count(ismissing, students[i].homework)
    println(rank, ". ", rpad(students[i].name, width + 2), lpad(round(scores[i]; digits=1), 5), "  ", letter(scores[i]),
            skipped > 0 ? "  ($skipped not handed in)" : "")
end
spread = sqrt(mean((scores .- mean(scores)) .^ 2))
println("mean ", round(mean(scores); digits=2), ", spread ", round(spread; sigdigits=3))
for grade in 'A':'F'
    names = [student.name for (student, points) in zip(students, scores) if letter(points) == grade]
    isempty(names) || println(grade, " ", "#"^length(names), " ", names)
end
println("best in each homework: ", [maximum(skipmissing(student.homework[k] for student in students)) for k in 1:4])
