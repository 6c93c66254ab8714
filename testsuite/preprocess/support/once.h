#pragma once
once __COUNTER__
