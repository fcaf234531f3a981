import { ComponentFactoryResolver } from '@angular/core';
export const token = ComponentFactoryResolver;
