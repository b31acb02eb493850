//! Puzzles: replays with a goal, their judge, and what the player has solved.
