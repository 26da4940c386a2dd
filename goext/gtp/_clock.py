"""A player's clock, and how much of it one move may use."""

from dataclasses import dataclass

_LAG_SECONDS = 0.15  # kept back for the way to the controller
_LEAST_SECONDS = 0.001
_LEAST_MOVES_LEFT = 15


@dataclass(slots=True)
class Clock:
    """Main time, then periods of `period` seconds for each `period_stones` moves. With no period, main time is all."""

    seconds: float
    period: float = 0.0
    period_stones: int = 0
    stones: int = 0  # still to be played within `seconds`; 0 in main time

    def allowance(self, empty_points: int) -> float:
        if self.stones:
            seconds = self.seconds / self.stones
        else:
            seconds = self.seconds / max(empty_points / 2.5, _LEAST_MOVES_LEFT)
            if self.period_stones:
                seconds += self.period / self.period_stones
        return max(0.9 * seconds - _LAG_SECONDS, seconds / 4, _LEAST_SECONDS)

    def charge(self, seconds: float) -> None:
        """Take a move's time off, for a controller that does not send time_left."""
        self.seconds -= seconds
        if not self.stones and self.period_stones and self.seconds < 0:
            self.seconds, self.stones = self.seconds + self.period, self.period_stones
        if self.stones == 1:
            self.seconds, self.stones = self.period, self.period_stones
        elif self.stones:
            self.stones -= 1
