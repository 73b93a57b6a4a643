export const TARGET_IMPORTANCE =
  "The target's figure is of its features alone: its volatility is never shuffled, so it matters more than is shown.";
