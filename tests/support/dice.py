"""Dice that fall as a test says."""


class ScriptedDice:
    """Answers each die and each choice with the next number. One too many or one too few is a failure.

    `otherwise` may answer a question in the script's place: it returns a number, or None to leave it be.
    """

    def __init__(self, *faces, otherwise=lambda question: None):
        self.left = list(faces)
        self.otherwise = otherwise
        self.asked = []

    def answer(self, question):
        self.asked.append(question)
        if (answer := self.otherwise(question)) is not None:
            return answer
        assert self.left, f"a die was called for that the script does not have: {question}"
        return self.left.pop(0)

    def assert_used_up(self):
        assert not self.left, f"dice were left unused: {self.left}"
