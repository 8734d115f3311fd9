//! Pathfinding for tours, monsters and the check that a game can be won.

mod search;

pub use search::Search;

/// Route planning under one mode's rules: first to each needed item, then to the exit.
pub trait Objectives {
    type Route;

    /// The route to the nearest source of a needed item.
    fn route_to_giver(&self) -> Option<Self::Route>;

    /// The route to the nearest exit or ending; or, as the error, to the farthest place.
    fn route_to_end(&self) -> Result<Self::Route, Self::Route>;

    /// Moves to a route's goal and collects its gifts, as if every fight were won.
    fn follow(&mut self, route: &Self::Route);

    fn next_route(&self) -> Result<Self::Route, Self::Route> {
        self.route_to_giver().map_or_else(|| self.route_to_end(), Ok)
    }

    /// Plays the level through, and returns the last route. It is an error if the level cannot be won.
    fn play_through(&mut self) -> Result<Self::Route, Self::Route> {
        while let Some(route) = self.route_to_giver() {
            self.follow(&route);
        }
        self.route_to_end().inspect(|route| self.follow(route))
    }
}
