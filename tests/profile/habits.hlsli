#pragma once
#define TAPS 4
