// The page ignores a tap that comes too soon (js/taps.js). So that no test waits or races, each press seems to come a
// second after the last. `setPace` stops the page's clock, which then moves on only by that much for each press.
{
  const real = performance.now.bind(performance);
  let [ahead, pace, stopped] = [0, 1000, null];
  performance.now = () => (stopped ?? real()) + ahead;
  Object.defineProperty(Event.prototype, "timeStamp", { get: () => performance.now() });
  window.setPace = (milliseconds) => {
    [pace, stopped] = [milliseconds, stopped ?? real()];
  };
  const onPress = () => {
    ahead += pace;
  };
  addEventListener("pointerdown", onPress, true);
}
