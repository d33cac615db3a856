mod bench;
mod inquiring;
mod lessons;
mod properties;
mod storing;
mod time;
mod tools;
mod view;
