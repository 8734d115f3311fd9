//! Finding the way, for tours, monsters and the check that a game can be won.

mod search;

pub use search::Search;

/// Someone who plans a way through a level by one mode's rules: first to each item that is needed, then to the end.
pub trait Objectives {
    type Route;

    /// The way to the nearest thing that gives what something else needs.
    fn route_to_giver(&self) -> Option<Self::Route>;

    /// The way to the nearest end; or failing that, to the farthest place.
    fn route_to_end(&self) -> Result<Self::Route, Self::Route>;

    /// Goes to a route's goal and takes what that gives, as if every fight were won.
    fn follow(&mut self, route: &Self::Route);

    fn next_route(&self) -> Result<Self::Route, Self::Route> {
        self.route_to_giver().map_or_else(|| self.route_to_end(), Ok)
    }

    /// Plays the level through, and gives its last route. It fails if the level cannot be won.
    fn play_through(&mut self) -> Result<Self::Route, Self::Route> {
        while let Some(route) = self.route_to_giver() {
            self.follow(&route);
        }
        self.route_to_end().inspect(|route| self.follow(route))
    }
}
