# The seeded noise that seeded.ts also makes.
noise <- function(count, seed) {
  state <- (seed * 2654435761) %% 2^32
  uniforms <- replicate(3 * count, (state <<- (state * 1664525 + 1013904223) %% 2^32) / 2^32)
  2 * colSums(matrix(uniforms, 3)) - 3
}
