module example {
    requires dev.floret.core;
    requires dev.floret.draw;
    requires dev.floret.io;
}
