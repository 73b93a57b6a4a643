declare module 'jstat' {
  const jStat: {
    normal: {
      cdf(x: number, mean: number, deviation: number): number;
      inv(p: number, mean: number, deviation: number): number;
    };
    centralF: { cdf(x: number, above: number, below: number): number };
    chisquare: { cdf(x: number, degrees: number): number };
    studentt: { cdf(x: number, degrees: number): number };
  };
  export default jStat;
}
