from tests.exercises.prose import Prose

Lesson = Prose
